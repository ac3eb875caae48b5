import type { ReactNode } from "react";
import type { PostureLayout, PosturePreview } from "../../formats/posture-table";
import { type Joint, JOINTS } from "../../study/records/posture";
import { Select } from "../../ui/fields";
import { Columns } from "../../ui/layout";
import { ColumnSelect } from "./column-fields";

const JOINT_TITLES: Record<Joint, string> = {
  skull: "Top of skull",
  head: "Head",
  shoulders: "Shoulder centre",
};
const TICKS = [
  { value: "1000", label: "Seconds" },
  { value: "1", label: "Milliseconds" },
  { value: "0.001", label: "Microseconds" },
  { value: "0.0001", label: "Ticks of 100 ns" },
  { value: "0.000001", label: "Nanoseconds" },
  { value: "null", label: "Dates or clock times" },
];
const LENGTHS = [
  { value: "1", label: "Metres" },
  { value: "0.01", label: "Centimetres" },
  { value: "0.001", label: "Millimetres" },
];

export function LayoutFields({
  preview: { available, columns },
  layout,
  onChange,
}: {
  preview: PosturePreview;
  layout: PostureLayout;
  onChange: (layout: PostureLayout) => void;
}): ReactNode {
  const options = [
    { value: "", label: "Not recorded" },
    ...available.map(({ name }) => ({ value: name, label: name })),
  ];
  return (
    <Columns minWidth={200}>
      {JOINTS.map((joint) => (
        <Select
          key={joint}
          label={JOINT_TITLES[joint]}
          options={options}
          value={layout.joints[joint]?.name ?? ""}
          onChange={(picked) =>
            onChange({
              ...layout,
              joints: { ...layout.joints, [joint]: available.find(({ name }) => name === picked) },
            })
          }
        />
      ))}
      <ColumnSelect
        label="Time column"
        header={columns}
        value={layout.time}
        onChange={(time) => onChange({ ...layout, time })}
      />
      <Select
        label="Times are in"
        options={TICKS}
        value={String(layout.tickMs)}
        onChange={(tick) => onChange({ ...layout, tickMs: Number(tick) || null })}
      />
      <Select
        label="Positions are in"
        options={LENGTHS}
        value={String(layout.metresPerUnit)}
        onChange={(unit) => onChange({ ...layout, metresPerUnit: Number(unit) })}
      />
    </Columns>
  );
}
