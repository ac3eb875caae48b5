import { useBlocker } from "@tanstack/react-router";
import { clsx } from "clsx";
import { Pause, Play, Pointer, Square } from "lucide-react";
import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { type Side, SIDES } from "../../study/dot-task/trial-plan";
import { Button } from "../../ui/button";
import { Muted, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import type { Camera } from "../common/camera/camera";
import { CameraPreview } from "../common/camera/camera-preview";
import type { Recorder } from "../common/camera/recorder";
import { RecordingSign } from "../common/camera/recording-sign";
import { Character, CHARACTERS } from "../common/dot-task/characters";
import { DotPanel } from "../common/dot-task/dot-panel";
import { enterFullScreen } from "./full-screen";
import type { Game, Scene } from "./game";
import { HoldButton } from "./hold-button";
import { PictureNotice } from "./picture-notice";
import { wakeSpeaker } from "./sounds";
import styles from "./game.module.css";

const SCRIPTS = {
  welcome: {
    title: "Who has more dots?",
    script:
      `“This is ${CHARACTERS.left.name}, and this is ${CHARACTERS.right.name}. ` +
      "They will show you their dots, too quickly to count. When the dots go away, tap who had more.”",
  },
  practised: {
    title: "Now for the real game",
    script: "“Some will be easy and some will be tricky. Just make your best guess.”",
  },
  end: { title: "All done. Thank you!", script: null },
};

/** Light in either theme: the screen lights the child's face, and the dots must look the same for every child. */
export function GameScreen({
  game,
  recorder,
  camera,
}: {
  game: Game;
  recorder: Recorder;
  camera: Camera;
}): ReactNode {
  const { scene, isPractice, done, total } = useSyncExternalStore(game.subscribe, () => game.state);
  const isPaused = useSyncExternalStore(recorder.subscribe, () => recorder.state.stage !== "recording");

  useHotkeys("left", (event) => event.repeat || game.press("left", event.timeStamp));
  useHotkeys("right", (event) => event.repeat || game.press("right", event.timeStamp));
  useHotkeys("escape", () => recorder.pause());
  useEffect(() => {
    const closed = new AbortController();
    const { signal } = closed;
    // Escape leaves full screen without reaching the page.
    document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? recorder.pause(), {
      signal,
    });
    document.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    return () => closed.abort();
  }, [recorder]);
  // A swipe from the edge of a tablet means Back.
  useBlocker({
    enableBeforeUnload: false,
    shouldBlockFn: () => {
      recorder.pause();
      return true;
    },
  });

  const progress = `${done} of ${total} ${isPractice ? "practice" : "test"} trials done`;
  return (
    <main className={styles.game} data-theme="light">
      <div className={styles.bar}>
        <RecordingSign isPaused={isPaused} />
        <div
          className={styles.path}
          role="progressbar"
          aria-label="Trials"
          aria-valuemax={total}
          aria-valuenow={done}
          aria-valuetext={progress}
        >
          <div style={{ width: `${(100 * done) / total}%` }} />
        </div>
        {!isPaused && (
          <HoldButton variant="quiet" onHeld={() => recorder.pause()}>
            <Pause aria-hidden /> Hold to pause
          </HoldButton>
        )}
      </div>
      {isPaused ? (
        <Paused game={game} recorder={recorder} camera={camera} progress={progress} />
      ) : scene.kind === "welcome" || scene.kind === "practised" || scene.kind === "end" ? (
        <Interlude kind={scene.kind} onGo={() => game.press("go", performance.now())} />
      ) : (
        <div className={styles.sides}>
          <h1 className={styles.unseen}>{SCRIPTS.welcome.title}</h1>
          {SIDES.map((side) => (
            <SideButton key={side} side={side} scene={scene} onPick={(atMs) => game.press(side, atMs)} />
          ))}
        </div>
      )}
    </main>
  );
}

/** Looks the same after a right and a wrong answer, so that the light on the face tells a muted coder nothing. */
function SideButton({
  side,
  scene,
  onPick,
}: {
  side: Side;
  scene: Scene;
  onPick: (atMs: number) => void;
}): ReactNode {
  const { name, colour } = CHARACTERS[side];
  const isPicked = scene.kind === "answered" && scene.side === side;
  return (
    <button
      type="button"
      className={clsx(styles.side, isPicked && styles.picked)}
      aria-label={`${name}, on the ${side}`}
      aria-disabled={scene.kind !== "choice"}
      // A young child's finger slides or lingers, which would cancel a click.
      onPointerDown={(event) => onPick(event.timeStamp)}
      onClick={(event) => event.detail === 0 && onPick(event.timeStamp)}
    >
      <span className={styles.panel}>
        <DotPanel side={side} dots={scene.kind === "dots" ? scene.arrays[side] : []} />
        {scene.kind === "choice" && <Pointer aria-hidden className={styles.prompt} color={colour} />}
      </span>
      <Character side={side} className={styles.character} />
    </button>
  );
}

function Interlude({ kind, onGo }: { kind: keyof typeof SCRIPTS; onGo: () => void }): ReactNode {
  const { title, script } = SCRIPTS[kind];
  return (
    <div className={styles.interlude}>
      <h1>{title}</h1>
      <div className={styles.friends}>
        {SIDES.map((side) => (
          <Character key={side} side={side} isCheering={kind !== "welcome"} />
        ))}
      </div>
      {script && (
        <>
          <button type="button" className={styles.go} aria-label="Play" onClick={onGo} autoFocus>
            <Play aria-hidden />
          </button>
          <p>Read aloud: {script}</p>
        </>
      )}
    </div>
  );
}

interface PausedProps {
  game: Game;
  recorder: Recorder;
  camera: Camera;
  progress: string;
}

function Paused({ game, recorder, camera, progress }: PausedProps): ReactNode {
  const { fault, isPictureBack } = useSyncExternalStore(game.subscribe, () => game.state);
  const resume = (needsPicture: boolean): void => {
    enterFullScreen();
    wakeSpeaker();
    game.resume({ needsPicture });
  };
  return (
    <div className={styles.paused}>
      <h1>Paused</h1>
      <Muted>{progress}. A trial that was cut off or lost its picture is shown again with new dots.</Muted>
      {fault && isPictureBack ? (
        <Notice tone="success">The picture was lost, and is back.</Notice>
      ) : (
        <PictureNotice fault={fault} />
      )}
      <CameraPreview camera={camera} hasChoice={false} />
      <Row justify="space-between">
        <Button variant="primary" onPress={() => resume(true)} autoFocus>
          <Play aria-hidden /> Resume
        </Button>
        <HoldButton variant="danger" onHeld={() => void recorder.finish()}>
          <Square aria-hidden /> Hold to stop and keep
        </HoldButton>
      </Row>
      {fault && (
        <Row justify="space-between">
          <Muted>
            If it cannot be mended, the child can finish. Trials with no picture are kept, but excluded.
          </Muted>
          <HoldButton onHeld={() => resume(false)}>Hold to play on regardless</HoldButton>
        </Row>
      )}
    </div>
  );
}
