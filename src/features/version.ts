/** Raise it with any change to what a measure means. Cached features are then extracted again, and older models refused. */
export const EXTRACTOR_VERSION = 1;

/** Changes with the vocabulary, and with how a transcript is split into words. */
export const WORDS_VERSION = "glove-1";
