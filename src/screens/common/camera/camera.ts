import { useEffect, useState } from "react";
import { closeCamera, type DeviceChoice, onUnplugged, openFrontCamera } from "../../../device/camera";

const CHOICE_KEY = "cuebook.camera";

interface CameraState {
  /** Null while it opens, and after an error. */
  stream: MediaStream | null;
  /** Why it did not open, or that a device has gone since. */
  error: Error | null;
  devices: MediaDeviceInfo[];
}

export interface Camera extends CameraState {
  choice: DeviceChoice;
  withSound: boolean;
  /** Opens it again, with other devices if any are given. This browser remembers them. */
  reopen: (choice?: DeviceChoice) => void;
}

const OPENING: CameraState = { stream: null, error: null, devices: [] };

/** The front camera, and the microphone if `withSound`, on for as long as the component is shown and `isOn`. */
export function useCamera(isOn = true, withSound = true): Camera {
  const [choice, setChoice] = useState(
    () => JSON.parse(localStorage.getItem(CHOICE_KEY) ?? "{}") as DeviceChoice,
  );
  const [state, setState] = useState(OPENING);

  useEffect(() => {
    if (!isOn) return undefined;
    const closed = new AbortController();
    const { signal } = closed;
    const show = (change: Partial<CameraState>): void => {
      if (!signal.aborted) setState((before) => ({ ...before, ...change }));
    };
    const list = async (): Promise<void> =>
      show({ devices: await navigator.mediaDevices.enumerateDevices() });
    async function open(): Promise<void> {
      const stream = await openFrontCamera(choice, withSound);
      if (signal.aborted) return closeCamera(stream);
      signal.addEventListener("abort", () => closeCamera(stream));
      show({ stream });
      onUnplugged(stream, signal, (error) => {
        closeCamera(stream);
        show({ stream: null, error });
      });
    }
    void open()
      .catch((error: Error) => show({ error }))
      // Devices have names only once one of them has been allowed.
      .then(() => (isSecureContext ? list() : undefined));
    if (isSecureContext)
      navigator.mediaDevices.addEventListener("devicechange", () => void list(), { signal });
    return () => {
      closed.abort();
      setState(OPENING);
    };
  }, [choice, isOn, withSound]);

  function reopen(change: DeviceChoice = {}): void {
    const next = { ...choice, ...change };
    setChoice(next);
    localStorage.setItem(CHOICE_KEY, JSON.stringify(next));
  }
  return { ...state, choice, withSound, reopen };
}
