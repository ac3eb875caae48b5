import type { AnnotationFile, Annotation } from "./exchange/annotation";

/** A file whose annotations may be made afresh on each pass over them, so that they need not all be held. */
export interface AnnotationStream extends Omit<AnnotationFile, "annotations"> {
  annotations: Iterable<Annotation>;
}
