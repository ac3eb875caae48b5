import { useSuspenseQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { studyQuery } from "../../store/queries";
import { Select } from "../../ui/fields";
import { Card } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { Plot } from "../../ui/plot";
import { counted, dateAndTime } from "../../ui/wording";
import { useSession } from "../common/session";
import { withInputs } from "./detector-tasks";
import type { Overview } from "./overview";

export function TimelineCard({ lessons }: Pick<Overview, "lessons">): ReactNode {
  const [chosen, setChosen] = useState("");
  const lesson = (lessons.find(({ id }) => id === chosen) ?? lessons[0]!).id;
  const options = lessons.map(({ id, startMs }) => ({ value: id, label: dateAndTime(startMs) }));
  return (
    <Card
      title="Observations over log activity"
      description={
        "Each dot is an observation, and the shading is that student's events. " +
        "When the clocks agree, the two start and end together."
      }
      actions={<Select label="Lesson" hideLabel options={options} value={lesson} onChange={setChosen} />}
    >
      <Loading>
        <TimelinePlot lesson={lesson} />
      </Loading>
    </Card>
  );
}

function TimelinePlot({ lesson }: { lesson: string }): ReactNode {
  const study = useSession().study.id;
  const { students, observations, activity, binMinutes } = useSuspenseQuery(
    studyQuery(study, ["detector-timeline", lesson], "all", ({ signal }) =>
      withInputs((api) => api.timeline(study, lesson), signal),
    ),
  ).data;
  const active = new Set(activity.map(({ student }) => student)).size;
  return (
    <Plot
      label={
        `${counted(observations.length, "observation")} of ${counted(students.length, "student")}, ` +
        `of whom ${active} have events in this lesson.`
      }
      draw={(marks) => ({
        height: 56 + 15 * students.length,
        marginLeft: 96,
        marginBottom: 40,
        x: { label: "Minutes from the lesson's start", ticks: 8 },
        y: { label: null, domain: students, tickSize: 0, padding: 0.15 },
        opacity: { type: "sqrt", range: [0, 0.6] },
        marks: [
          marks.barX(activity, {
            x1: "minute",
            x2: ({ minute }) => minute + binMinutes,
            y: "student",
            fill: "var(--accent)",
            fillOpacity: "events",
          }),
          marks.dot(observations, {
            x: "minute",
            y: "student",
            r: 3.5,
            fill: "var(--text)",
            stroke: "var(--surface)",
          }),
        ],
      })}
    />
  );
}
