import { clsx } from "clsx";
import { Upload } from "lucide-react";
import { type DragEvent, type ReactNode, useState } from "react";
import { chosenFile, droppedFiles, type PickedFile } from "./dropped-files";
import { FileButton } from "./file-button";
import { Muted, Row } from "./layout";
import { ErrorNotice } from "./notice";
import styles from "./drop-zone.module.css";

interface DropZoneProps {
  /** What to drop, such as "Drop videos or a folder here". */
  label: string;
  hint?: ReactNode;
  /** `folders` takes files as well. */
  takes: "file" | "files" | "folders";
  onFiles: (files: [PickedFile, ...PickedFile[]]) => void;
  isDisabled?: boolean;
}

/** Takes files by drop or by its buttons, in the order of their paths, without a folder's hidden files. */
export function DropZone({ label, hint, takes, onFiles, isDisabled }: DropZoneProps): ReactNode {
  const [isOver, setOver] = useState(false);
  const [error, setError] = useState<Error | null>(null);
  const take = (picked: PickedFile[]): void => {
    const [first, ...rest] = picked
      .filter(({ path }) => !path.includes("/."))
      .sort((a, b) => BY_NUMBER.compare(a.path, b.path));
    if (!first) return setError(new Error("That holds no files."));
    if (takes === "file" && rest.length > 0) return setError(new Error("Drop one file at a time."));
    setError(null);
    onFiles([first, ...rest]);
  };
  const choose = (files: File[]): void => take(files.map(chosenFile));
  const hover = (event: DragEvent): void => {
    event.preventDefault();
    setOver(!isDisabled);
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    setOver(false);
    if (!isDisabled) droppedFiles(event.dataTransfer).then(take, setError);
  };
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- its buttons serve the keyboard
    <div
      role="group"
      aria-label={label}
      className={clsx(styles.zone, isOver && styles.over)}
      onDragOver={hover}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
    >
      <strong className={styles.label}>
        <Upload aria-hidden /> {label}
      </strong>
      {hint && <Muted>{hint}</Muted>}
      <Row gap={2} justify="center">
        <FileButton choose={takes === "file" ? "file" : "files"} onFiles={choose} isDisabled={isDisabled}>
          {takes === "file" ? "Choose a file" : "Choose files"}
        </FileButton>
        {takes === "folders" && (
          <FileButton choose="folder" onFiles={choose} isDisabled={isDisabled}>
            Choose a folder
          </FileButton>
        )}
      </Row>
      <ErrorNotice error={error} />
    </div>
  );
}

const BY_NUMBER = new Intl.Collator("en", { numeric: true });
