/** The `?section=` of the Code tab that shows a lesson's summary. */
export function summarySection(lesson: string): string {
  return `lesson-${lesson}`;
}
