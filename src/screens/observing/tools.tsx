import { Flag, Hash, History, Settings2, Square, StickyNote, Users } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { ClockChecks } from "../common/classroom/clock-checks";
import { ActivityTool, NoteTool } from "./marker-tools";
import { OptionsTool } from "./options-tool";
import { PadButton } from "./pad-button";
import { AttendanceTool, EndTool, GoToTool, RecentTool } from "./rotation-tools";
import type { ToolProps } from "./tool-props";
import styles from "./coding-screen.module.css";

const TOOLS = {
  end: { title: "End this lesson?", Content: EndTool },
  goTo: { title: "Go to number", Content: GoToTool },
  recent: { title: "Recent rows", Content: RecentTool },
  attendance: { title: "Who is here", Content: AttendanceTool },
  note: { title: "Add a note", Content: NoteTool },
  activity: { title: "Mark the class's activity", Content: ActivityTool },
  options: { title: "Options", Content: OptionsTool },
  clock: {
    title: "Check the clock",
    Content: ({ lesson }: ToolProps) => <ClockChecks lesson={lesson} canEdit canAdd />,
  },
};

export type Tool = keyof typeof TOOLS;

const BUTTONS = [
  { tool: "end", name: "End", Icon: Square },
  { tool: "goTo", name: "Go to", Icon: Hash },
  { tool: "recent", name: "Recent", Icon: History },
  { tool: "attendance", name: "Class", Icon: Users },
  { tool: "note", name: "Note", Icon: StickyNote },
  { tool: "activity", name: "Activity", Icon: Flag },
  { tool: "options", name: "Options", Icon: Settings2 },
] as const;

/** What is seldom needed, along the top and so away from the thumb. */
export const ToolBar = memo(function ToolBar({ onOpen }: { onOpen: (tool: Tool) => void }): ReactNode {
  return (
    <div className={styles.tools}>
      {BUTTONS.map(({ tool, name, Icon }) => (
        <PadButton key={tool} data-tool={tool} onTap={() => onOpen(tool)}>
          <Icon aria-hidden /> {name}
        </PadButton>
      ))}
    </div>
  );
});

export function ToolDialog({
  tool,
  onOpen,
  ...props
}: ToolProps & { tool: Tool; onOpen: (tool: Tool) => void }): ReactNode {
  const { title, Content } = TOOLS[tool];
  return (
    <Dialog title={title} onClose={props.onClose} wide={tool === "clock"}>
      {tool === "note" && (
        <Button onPress={() => onOpen("activity")}>
          <Flag aria-hidden /> Mark an activity instead
        </Button>
      )}
      <Content {...props} />
    </Dialog>
  );
}
