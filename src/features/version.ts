/** Raise it with any change to what a measure means. Cached features are then extracted again, and older models refused. */
export const EXTRACTOR_VERSION = 3;

/** What a model records of the features that Cuebook extracts itself. */
export const OWN_VERSION = `cuebook-${EXTRACTOR_VERSION}`;

/** Changes with the vocabulary, and with how a transcript is split into words. */
export const WORDS_VERSION = "glove-1";
