/** The ids of the devices to use. Without one, or if it is gone, the browser picks. */
export interface DeviceChoice {
  camera?: string;
  microphone?: string;
}

/** The front camera, and the microphone if `withSound`. The error names what is wrong and what to do. */
export async function openFrontCamera(choice: DeviceChoice, withSound: boolean): Promise<MediaStream> {
  return openDevices({
    video: {
      ...((await only(choice.camera)) ?? { facingMode: "user" }),
      width: 1280,
      height: 720,
      frameRate: 30,
    },
    audio: withSound && (await plainSound(choice)),
  });
}

export async function openMicrophone(choice: DeviceChoice): Promise<MediaStream> {
  return openDevices({ audio: await plainSound(choice) });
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

/** A call's filters would change the loudness and the pauses that the voice measures read. */
async function plainSound({ microphone }: DeviceChoice): Promise<MediaTrackConstraints> {
  return {
    ...(await only(microphone)),
    channelCount: 1,
    echoCancellation: false,
    noiseSuppression: false,
    autoGainControl: false,
  };
}

/** Chromium treats an id that is not `exact` as a hint, and prefers the device picked in its own prompt. */
async function only(id: string | undefined): Promise<MediaTrackConstraints | null> {
  if (!id || !isSecureContext) return null;
  const present = await navigator.mediaDevices.enumerateDevices();
  return present.some(({ deviceId }) => deviceId === id) ? { deviceId: { exact: id } } : null;
}

async function openDevices(wanted: MediaStreamConstraints): Promise<MediaStream> {
  if (!isSecureContext) throw new Error("The camera needs an HTTPS address.");
  try {
    return await navigator.mediaDevices.getUserMedia(wanted);
  } catch (error) {
    throw new Error(await explain(error as DOMException, wanted), { cause: error });
  }
}

async function explain(
  { name, message }: DOMException,
  { video, audio }: MediaStreamConstraints,
): Promise<string> {
  const names = [video && "camera", audio && "microphone"].filter(Boolean);
  const devices = names.join(" or the ");
  if (name === "NotAllowedError")
    return `The browser may not use the ${devices}. Allow it in this site's settings.`;
  // Firefox says AbortError of a camera that is busy.
  if (name === "NotReadableError" || name === "AbortError") return `Another app is using the ${devices}.`;
  if (name !== "NotFoundError") return `The ${names[0]} did not start (${message}).`;
  const present = await navigator.mediaDevices.enumerateDevices();
  const hasCamera = present.some(({ kind }) => kind === "videoinput");
  return `This device has no ${hasCamera ? names.at(-1) : names[0]}.`;
}
