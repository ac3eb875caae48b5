/** The ids of the devices to use. Without one, or if it is gone, the browser picks. */
export interface DeviceChoice {
  camera?: string;
  microphone?: string;
}

/** The front camera with the microphone. The error names what is wrong and what to do. */
export async function openFrontCamera(choice: DeviceChoice = {}): Promise<MediaStream> {
  const present = isSecureContext ? await navigator.mediaDevices.enumerateDevices() : [];
  // Chromium treats an id that is not `exact` as a hint, and prefers the device picked in its own prompt.
  const only = (id: string | undefined): MediaTrackConstraints | null =>
    id && present.some(({ deviceId }) => deviceId === id) ? { deviceId: { exact: id } } : null;
  return openDevices({
    video: { ...(only(choice.camera) ?? { facingMode: "user" }), width: 1280, height: 720, frameRate: 30 },
    // A call's filters would change the loudness and the pauses that the voice measures read.
    audio: {
      ...only(choice.microphone),
      channelCount: 1,
      echoCancellation: false,
      noiseSuppression: false,
      autoGainControl: false,
    },
  });
}

export function closeCamera(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

/** Tells of a device that is unplugged, or taken away by the system or the user, until `signal` aborts. */
export function onUnplugged(
  stream: MediaStream,
  signal: AbortSignal,
  listener: (error: Error) => void,
): void {
  for (const track of stream.getTracks()) {
    const device = track.kind === "video" ? "camera" : "microphone";
    const tell = (): void => listener(new Error(`The ${device} was unplugged or switched off.`));
    if (track.readyState === "ended") tell();
    else track.addEventListener("ended", tell, { signal });
  }
}

/** Shows the rear camera in `video` and yields its pictures. The camera goes off when the loop ends or is aborted. */
export async function* cameraPictures(
  video: HTMLVideoElement,
  signal: AbortSignal,
): AsyncGenerator<ImageBitmap> {
  const stream = await openDevices({
    video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } },
  });
  const stop = (): void => closeCamera(stream);
  signal.addEventListener("abort", stop);
  try {
    signal.throwIfAborted();
    video.srcObject = stream;
    await video.play();
    while (!signal.aborted) {
      yield await createImageBitmap(video);
      await new Promise(requestAnimationFrame);
    }
    signal.throwIfAborted();
  } finally {
    stop();
  }
}

async function openDevices(wanted: MediaStreamConstraints): Promise<MediaStream> {
  if (!isSecureContext) throw new Error("The camera needs an HTTPS address.");
  try {
    return await navigator.mediaDevices.getUserMedia(wanted);
  } catch (error) {
    throw new Error(await explain(error as DOMException, Boolean(wanted.audio)), { cause: error });
  }
}

async function explain({ name, message }: DOMException, withSound: boolean): Promise<string> {
  const devices = withSound ? "camera or the microphone" : "camera";
  if (name === "NotAllowedError")
    return `The browser may not use the ${devices}. Allow it in this site's settings.`;
  // Firefox says AbortError of a camera that is busy.
  if (name === "NotReadableError" || name === "AbortError") return `Another app is using the ${devices}.`;
  if (name !== "NotFoundError") return `The camera did not start (${message}).`;
  const present = await navigator.mediaDevices.enumerateDevices();
  const hasCamera = present.some(({ kind }) => kind === "videoinput");
  return `This device has no ${withSound && hasCamera ? "microphone" : "camera"}.`;
}
