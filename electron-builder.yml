# Build each installer on its own system and processor: it ships the esbuild binary that npm installed there.

appId: dev.millrace.studio
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: packaging/icon.svg
publish: null

directories:
  buildResources: packaging
  output: release

files:
  - dist/**
  - samples/**
  - lessons/**
  - LICENSE
  - '!samples/**/out{,/**}'
  - '!lessons/**/out{,/**}'
  # C++ sources. The binary built from them is in prebuilds/.
  - '!node_modules/@photostructure/sqlite/src{,/**}'

# esbuild's binary cannot be started from an archive.
asar: false
npmRebuild: false
allowMissingDependencies: false
# No `electronFuses`: the server and every job need `runAsNode`, which is on unless turned off there.

linux:
  target: [deb, AppImage]
  category: Development
  # `millrace` is the command line's name.
  executableName: millrace-studio
  maintainer: The Millrace contributors
  syncDesktopName: true
  # Only Linux matches a double extension. The longer pattern wins, so other .json files are left alone.
  fileAssociations:
    - ext: job.json
      mimeType: application/x-millrace-job
      description: Millrace job

mac:
  target: dmg
  category: public.app-category.developer-tools
  # Signed ad hoc, with which the hardened runtime would refuse to load Electron's own libraries.
  identity: '-'
  hardenedRuntime: false
  notarize: false
  extendInfo:
    # To macOS a job is just JSON. `Alternate` offers Millrace under Open With, without claiming the type.
    CFBundleDocumentTypes:
      - CFBundleTypeName: Millrace job or project
        CFBundleTypeRole: Editor
        LSHandlerRank: Alternate
        LSItemContentTypes: [public.json, public.folder]

win:
  target: nsis

nsis:
  include: packaging/installer.nsh
