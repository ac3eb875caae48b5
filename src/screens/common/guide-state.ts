const keyOf = (study: string): string => `cuebook.guide.${study}`;

/** Opening a demo from the home page shows its guide, until the user closes it. No other study has one. */
export function isGuideShown(study: string): boolean {
  return localStorage.getItem(keyOf(study)) === "true";
}

export function setGuideShown(study: string, isShown: boolean): void {
  localStorage.setItem(keyOf(study), String(isShown));
}
