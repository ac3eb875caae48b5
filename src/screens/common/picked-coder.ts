// Held in the tab's own storage: it survives a reload, but no bundle, restart or new window inherits it.
const STORAGE_KEY = "cuebook.coder";

export function pickedCoder(study: string): string | null {
  const [pickedStudy, coder] = sessionStorage.getItem(STORAGE_KEY)?.split("/") ?? [];
  return pickedStudy === study ? (coder ?? null) : null;
}

export function pickCoder(study: string, coder: string): void {
  sessionStorage.setItem(STORAGE_KEY, `${study}/${coder}`);
}

export function forgetCoder(): void {
  sessionStorage.removeItem(STORAGE_KEY);
}
