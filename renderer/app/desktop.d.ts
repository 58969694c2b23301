import type { DesktopBridge } from '../../model/desktop-bridge.ts';

declare global {
  interface Window {
    readonly millraceDesktop?: DesktopBridge;
  }
}
