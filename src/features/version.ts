/** Raise it with any change to what a measure means. Cached features are then extracted again, and older models refused. */
export const EXTRACTOR_VERSION = 1;
