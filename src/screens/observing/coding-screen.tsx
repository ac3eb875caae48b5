import { Check, EyeOff, Pause, SkipForward, Undo2, UserX } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { keepAwake } from "../../device/wake-lock";
import { rowOnButtons } from "../../study/classroom/lesson-run";
import { takesTaps, undoTarget } from "../../study/classroom/lesson-taps";
import { codeIn } from "../../study/classroom/observation-edit";
import type { Lesson } from "../../study/records/lesson";
import type { LessonSetting } from "../common/classroom/lesson-setting";
import { CodeGroup } from "./code-group";
import { useDisplay } from "./display";
import { keyedDimensions, useKeys } from "./keys";
import type { LessonDriver } from "./lesson-driver";
import { PadButton } from "./pad-button";
import { type Tool, ToolBar, ToolDialog } from "./tools";
import { TurnHeader } from "./turn-header";
import { WaitingPanel } from "./waiting-panel";
import styles from "./coding-screen.module.css";

interface CodingScreenProps {
  driver: LessonDriver;
  lesson: Lesson;
  setting: LessonSetting;
}

export function CodingScreen({ driver, lesson, setting }: CodingScreenProps): ReactNode {
  const view = useSyncExternalStore(driver.subscribe, () => driver.view);
  const [cover, setCover] = useState<Tool | "blank" | null>(null);
  const [display, changeDisplay] = useDisplay();
  const [maySleep, setMaySleep] = useState(false);
  const dimensions = useMemo(() => keyedDimensions(setting.scheme), [setting.scheme]);
  useEffect(() => keepAwake(setMaySleep), []);
  useEffect(() => driver.setCovered(cover !== null), [driver, cover]);

  const { run } = view;
  const { dispatch } = driver;
  const row = rowOnButtons(run);
  const isOff = !takesTaps(run, view.nowMs);
  const uncover = (): void => setCover(null);
  const pauseOrKeep = run.place.correcting
    ? { name: "Done", Icon: Check, onTap: () => dispatch({ type: "keep" }) }
    : { name: "Pause", Icon: Pause, onTap: () => dispatch({ type: "pause" }) };
  const actions = [
    {
      name: "Undo",
      Icon: Undo2,
      key: "Backspace",
      isOff: !undoTarget(run),
      onTap: () => dispatch({ type: "undo" }),
    },
    { name: "Skip", Icon: SkipForward, key: "ArrowRight", isOff, onTap: () => dispatch({ type: "skip" }) },
    { name: "Absent", Icon: UserX, key: "-", isOff, onTap: () => dispatch({ type: "absent" }) },
    { ...pauseOrKeep, key: ".", isOff },
    { name: "Blank", Icon: EyeOff, key: "Escape", isOff: false, onTap: () => setCover("blank") },
  ];

  const keys = new Map<string | undefined, () => void>();
  if (cover === "blank") keys.set("escape", uncover);
  if (cover === null) {
    for (const { key, onTap } of actions) keys.set(key.toLowerCase(), onTap);
    if (!row) keys.set(".", () => dispatch({ type: "resume" }));
    for (const { dimension, choices } of dimensions) {
      for (const { code, key } of choices) {
        keys.set(key, () => dispatch({ type: "code", dimension: dimension.id, code: code.id }));
      }
    }
  }
  useKeys(keys);

  if (cover === "blank") {
    // The second half of a double tap on Blank must not bring the screen back.
    return (
      <main>
        <button
          type="button"
          className={styles.blank}
          aria-label="Show the screen again"
          onClick={(event) => event.detail === 2 || uncover()}
        />
      </main>
    );
  }
  return (
    <main className={styles.screen} data-reach={display.reach} data-failed={view.status.kind === "failed"}>
      <ToolBar onOpen={setCover} />
      <TurnHeader
        view={view}
        lesson={lesson}
        setting={setting}
        showsName={display.showsStudentNames}
        maySleep={maySleep}
      />
      {row ? (
        <div className={styles.pad}>
          {dimensions.map(({ dimension, choices }) => (
            <CodeGroup
              key={dimension.id}
              dimension={dimension}
              choices={choices}
              chosen={codeIn(row.codes, dimension)}
              isOff={isOff}
              showsNames={display.showsCodeNames}
              onTap={dispatch}
            />
          ))}
        </div>
      ) : (
        <WaitingPanel
          run={run}
          lesson={lesson}
          isUnsaved={view.status.kind === "failed"}
          onResume={() => dispatch({ type: "resume" })}
          onCheckClock={() => setCover("clock")}
        />
      )}
      <div className={styles.actions}>
        {actions.map(({ name, Icon, key, ...button }) => (
          <PadButton key={key} aria-keyshortcuts={key} {...button}>
            <Icon aria-hidden /> {name}
          </PadButton>
        ))}
      </div>
      {cover && (
        <ToolDialog
          tool={cover}
          {...{ run, lesson, setting, display, changeDisplay, dispatch }}
          onOpen={setCover}
          onClose={uncover}
        />
      )}
    </main>
  );
}
