import type { ReactNode } from "react";
import { FileTrigger } from "react-aria-components";
import { Button, type Looks } from "./button";

interface FileButtonProps extends Looks {
  children: ReactNode;
  onFiles: (files: [File, ...File[]]) => void;
  choose?: "file" | "files" | "folder";
  isDisabled?: boolean;
}

/** No `accept` filter: iOS greys out endings that it does not know, and each reader names a wrong file itself. */
export function FileButton({ onFiles, choose = "file", ...button }: FileButtonProps): ReactNode {
  return (
    <FileTrigger
      allowsMultiple={choose !== "file"}
      acceptDirectory={choose === "folder"}
      onSelect={(list) => {
        const [first, ...rest] = list ?? [];
        if (first) onFiles([first, ...rest]);
      }}
    >
      <Button {...button} />
    </FileTrigger>
  );
}
