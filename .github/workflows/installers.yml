# Builds each installer on its own system, installs it as a user would, and has the installed app test itself.
name: Installers

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run installer
        env:
          # Otherwise a pull request's Mac build is not signed at all. Ad hoc signing has no secret to expose.
          CSC_FOR_PULL_REQUEST: 'true'

      - uses: actions/upload-artifact@v4
        with:
          name: millrace-${{ matrix.os }}
          if-no-files-found: error
          path: |
            release/*.deb
            release/*.AppImage
            release/*.dmg
            release/*.exe

      - name: Remove the checkout's packages, so that the app cannot lean on them
        run: rm -rf node_modules dist

      - name: Install and open the deb, and open the AppImage
        if: runner.os == 'Linux'
        timeout-minutes: 10
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y xvfb libfuse2t64 ./release/*.deb
          xvfb-run -a millrace-studio --smoke-test=smoke-deb.txt
          # An AppImage cannot install the AppArmor profile that Chromium's sandbox needs on Ubuntu 24.04.
          xvfb-run -a ./release/*.AppImage --no-sandbox --smoke-test="$PWD/smoke-appimage.txt"

      - name: Install and open the dmg
        if: runner.os == 'macOS'
        timeout-minutes: 10
        run: |
          hdiutil attach release/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/dmg"
          ditto "$RUNNER_TEMP/dmg/Millrace.app" /Applications/Millrace.app
          codesign --verify --deep --strict /Applications/Millrace.app
          /Applications/Millrace.app/Contents/MacOS/Millrace --smoke-test=smoke-dmg.txt
          # Had the app written into its own folder, the signature would now be broken.
          codesign --verify --deep --strict /Applications/Millrace.app

      - name: Install and open the Windows app
        if: runner.os == 'Windows'
        timeout-minutes: 10
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item release/*.exe).FullName -ArgumentList '/S'
          Start-Process -Wait "$env:LOCALAPPDATA\Programs\millrace\Millrace.exe" -ArgumentList '--smoke-test=smoke-nsis.txt'

      - name: Read the smoke tests' reports
        if: ${{ !cancelled() }}
        run: |
          for report in smoke-*.txt; do
            echo "$report: $(cat "$report")"
            grep -qx passed "$report"
          done
