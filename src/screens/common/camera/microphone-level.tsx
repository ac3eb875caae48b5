import { Mic } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import styles from "./camera.module.css";

const READ_EVERY_MS = 100;
const FLOOR_DB = -60;
/** A voice at arm's length is louder than this, and a quiet room is not. */
const HEARD_DB = -40;
const FALL_DB = 4;

export function MicrophoneLevel({ stream }: { stream: MediaStream }): ReactNode {
  const [{ levelDb, wasHeard }, setLevel] = useState({ levelDb: FLOOR_DB, wasHeard: false });
  useEffect(() => {
    const context = new AudioContext();
    const analyser = new AnalyserNode(context, { fftSize: 8192 });
    context.createMediaStreamSource(stream).connect(analyser);
    const samples = new Float32Array(analyser.fftSize);
    const timer = setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      const peakDb = 20 * Math.log10(samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0));
      setLevel((before) => ({
        levelDb: Math.round(Math.min(0, Math.max(FLOOR_DB, peakDb, before.levelDb - FALL_DB))),
        wasHeard: before.wasHeard || peakDb > HEARD_DB,
      }));
    }, READ_EVERY_MS);
    return () => {
      clearInterval(timer);
      void context.close();
    };
  }, [stream]);
  return (
    <div className={styles.level}>
      <Mic aria-hidden />
      <meter aria-label="Microphone level" min={FLOOR_DB} max={0} value={levelDb} />
      <span>{wasHeard ? "The microphone works" : "Say something to test it"}</span>
    </div>
  );
}
