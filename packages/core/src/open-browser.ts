/**
 * Shows a file or URL in the person's browser, and says whether a launcher could be started.
 * BROWSER=none turns it off.
 */
export async function openInBrowser(target: string): Promise<boolean> {
  const { BROWSER, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  const hasScreen =
    process.platform !== "linux" || BROWSER || DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME;
  if (BROWSER === "none" || !hasScreen) return false;
  try {
    const { default: open } = await import("open");
    const launcher = await open(
      target,
      process.platform === "linux" && BROWSER ? { app: { name: BROWSER } } : {},
    );
    launcher.on("error", () => {});
    return launcher.pid !== undefined;
  } catch {
    return false;
  }
}
