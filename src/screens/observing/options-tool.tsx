import type { ReactNode } from "react";
import { choicesOf } from "../../study/classroom/lesson-summary";
import { Checkbox, Select } from "../../ui/fields";
import { Muted, Stack } from "../../ui/layout";
import { Table } from "../../ui/table";
import type { ToolProps } from "./tool-props";

const REACHES = [
  { value: "both", label: "Across the screen" },
  { value: "left", label: "For the left hand" },
  { value: "right", label: "For the right hand" },
] as const;

const SWITCHES = [
  { name: "isBright", label: "Bright screen" },
  { name: "showsCodeNames", label: "Show codes in full" },
  { name: "showsStudentNames", label: "Show students' names" },
] as const;

/** How the screen is drawn, and what its abbreviations stand for. */
export function OptionsTool({ setting, display, changeDisplay }: ToolProps): ReactNode {
  return (
    <Stack>
      <Select
        label="Buttons"
        options={REACHES}
        value={display.reach}
        onChange={(reach) => changeDisplay({ reach })}
      />
      <Stack gap={1}>
        {SWITCHES.map(({ name, label }) => (
          <Checkbox
            key={name}
            label={label}
            value={display[name]}
            onChange={(isOn) => changeDisplay({ [name]: isOn })}
          />
        ))}
      </Stack>
      <Muted>
        Keys: <kbd>Backspace</kbd> undo, <kbd>→</kbd> skip, <kbd>-</kbd> absent, <kbd>.</kbd> pause or resume,{" "}
        <kbd>Esc</kbd> blank. Each code's key is on its button.
      </Muted>
      {setting.scheme.dimensions.map((dimension) => (
        <Table
          key={dimension.id}
          label={`${dimension.name} codes`}
          rows={choicesOf(dimension)}
          columns={[
            { header: dimension.name, cell: ({ short }) => short },
            { header: "Meaning", cell: ({ name, definition }) => `${name}. ${definition}` },
          ]}
        />
      ))}
    </Stack>
  );
}
