import { type EncodedPacket, VideoSampleSink } from "mediabunny";

type SinkArguments = ConstructorParameters<typeof VideoSampleSink>;

interface Decoder {
  decode: (packet: EncodedPacket) => void;
  flush: () => Promise<void>;
}

/**
 * Decodes a track's frames. In open-GOP video, the packets just after a key frame are shown before it, and cannot be
 * decoded in a run that starts there. Firefox gives no frame for them, and mediabunny, which hands out timestamps in
 * order, then labels every later frame with an earlier one's time. So those packets never reach the decoder.
 */
export function frameSink(...[track, options]: SinkArguments): VideoSampleSink {
  const sink = new VideoSampleSink(track, options);
  // mediabunny has no public way to do this. The browser test of open-GOP video fails if this one changes.
  const inside = sink as unknown as { _createDecoder: (...args: unknown[]) => Promise<Decoder> };
  const create = inside._createDecoder.bind(sink);
  inside._createDecoder = async (...args) => skippingLeadingPackets(await create(...args));
  return sink;
}

function skippingLeadingPackets(decoder: Decoder): Decoder {
  const [decode, flush] = [decoder.decode.bind(decoder), decoder.flush.bind(decoder)];
  let keySeconds: number | null = null;
  decoder.decode = (packet) => {
    keySeconds ??= packet.timestamp;
    if (packet.timestamp >= keySeconds) decode(packet);
  };
  decoder.flush = () => {
    keySeconds = null;
    return flush();
  };
  return decoder;
}
