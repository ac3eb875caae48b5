const CAUSES = new Map([
  ["NotAllowedError", "The browser may not use the camera. Allow it in this site's settings."],
  ["NotFoundError", "This device has no camera."],
  ["NotReadableError", "Another app is using the camera."],
]);

/** Shows the rear camera in `video` and yields its pictures. The camera goes off when the loop ends or is aborted. */
export async function* cameraPictures(
  video: HTMLVideoElement,
  signal: AbortSignal,
): AsyncGenerator<ImageBitmap> {
  const stream = await openCamera();
  const stop = (): void => stream.getTracks().forEach((track) => track.stop());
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

async function openCamera(): Promise<MediaStream> {
  if (!isSecureContext) throw new Error("The camera needs an HTTPS address.");
  try {
    return await navigator.mediaDevices.getUserMedia({
      video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } },
    });
  } catch (error) {
    const { name, message } = error as DOMException;
    throw new Error(CAUSES.get(name) ?? `The camera did not start (${message}).`, { cause: error });
  }
}
