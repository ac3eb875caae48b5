import { Decrypter, Encrypter } from "age-encryption";

// The age format, so that a bundle can also be opened with the age command.

export function encrypt(
  plain: ReadableStream<Uint8Array>,
  passphrase: string,
): Promise<ReadableStream<Uint8Array>> {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(passphrase.normalize("NFC"));
  return encrypter.encrypt(plain);
}

/** Every chunk is authenticated, so a file that was cut short or altered never yields a result. */
export async function decrypt(file: Blob, passphrase: string): Promise<Blob> {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase.normalize("NFC"));
  try {
    return await new Response(await decrypter.decrypt(file.stream())).blob();
  } catch (error) {
    const isWrong = /no identity matched/.test((error as Error).message);
    throw new Error(
      isWrong
        ? "That is not this bundle's passphrase."
        : "The file is cut short or damaged. Copy or export it again.",
      { cause: error },
    );
  }
}
