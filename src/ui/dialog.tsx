import { clsx } from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { Button } from "./button";
import styles from "./dialog.module.css";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** A modal, open for as long as it is rendered. A stray tap outside does not close it: it may hold typing. */
export function Dialog({ title, onClose, wide, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLElement>(null);
  useEffect(() => {
    // When the focused button goes, as many do once pressed, keys reach the body and no longer the dialog.
    const closeOnStrayEscape = ({ key, target }: KeyboardEvent): void => {
      const isOnTop = !dialog.current?.closest("[inert]");
      if (key === "Escape" && target === document.body && isOnTop) onClose();
    };
    document.addEventListener("keydown", closeOnStrayEscape);
    return () => document.removeEventListener("keydown", closeOnStrayEscape);
  }, [onClose]);
  return (
    <ModalOverlay isOpen onOpenChange={onClose} className={clsx(styles.overlay)}>
      <Modal className={clsx(styles.modal, wide && styles.wide)}>
        <AriaDialog ref={dialog} className={styles.dialog}>
          <div className={styles.header}>
            <Heading slot="title" level={2}>
              {title}
            </Heading>
            <Button variant="quiet" aria-label="Close" onPress={onClose}>
              <X aria-hidden />
            </Button>
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
