import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { runInWorker } from "../../device/worker-task";
import { studyQuery } from "../../store/queries";
import type { Shares } from "../../study/code-shares";
import { LinkButton } from "../../ui/button";
import { Card, Columns, EmptyState } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { Plot } from "../../ui/plot";
import { Progress } from "../../ui/progress";
import { percent } from "../../ui/wording";
import { useSession } from "../common/session";
import type { AnalyseWorker } from "./analyse.worker";

export function Analyse(): ReactNode {
  const session = useSession();
  const { study, coder } = session;
  const { data, error } = useQuery(
    studyQuery(study.id, ["shares", coder], "all", ({ signal }) => {
      const worker = new Worker(new URL("./analyse.worker.ts", import.meta.url), { type: "module" });
      return runInWorker<AnalyseWorker, Shares[]>(worker, (api) => api.shares(session), signal);
    }),
  );
  if (!data) return error ? <ErrorNotice error={error} /> : <Progress label="Counting" share={null} />;
  const coded = data.filter(({ codes }) => codes.some(({ of }) => of > 0));
  if (coded.length === 0) {
    const action = (
      <LinkButton to="/study/$studyId/code" params={{ studyId: study.id }} variant="primary">
        Start coding
      </LinkButton>
    );
    return (
      <EmptyState title="No final labels yet" action={action}>
        How often each code was given appears here once something has been coded.
      </EmptyState>
    );
  }
  const unit =
    study.kind === "classroom"
      ? "observations"
      : coder.role === "lead"
        ? "trials"
        : "trials that you have finished";
  return (
    <Columns minWidth={440}>
      {coded.map((shares, index) => (
        <Card
          key={index}
          title={shares.name}
          description={`Final labels, as a share of the ${unit} that could be judged.`}
        >
          <ShareBars codes={shares.codes.filter(({ of }) => of > 0)} />
        </Card>
      ))}
    </Columns>
  );
}

function ShareBars({ codes }: Pick<Shares, "codes">): ReactNode {
  const bars = codes.map(({ name, count, of }) => {
    return {
      name,
      share: count / of,
      text: `${percent(count / of)} (${count.toLocaleString("en")} of ${of.toLocaleString("en")})`,
    };
  });
  return (
    <Plot
      label={bars.map(({ name, text }) => `${name}: ${text}`).join("; ")}
      draw={({ barX, text, axisY, ruleX }, width) => ({
        height: bars.length * 34 + 10,
        marginLeft: Math.min(160, width * 0.36),
        marginRight: 130,
        x: { axis: null },
        y: { type: "band", label: null },
        marks: [
          axisY({
            tickSize: 0,
            tickFormat: (index: number) => bars[index]?.name ?? "",
            lineWidth: Math.min(11, width / 40),
          }),
          barX(bars, {
            y: (_, index) => index,
            x: "share",
            fill: "var(--accent)",
            insetTop: 4,
            insetBottom: 4,
            rx2: 3,
          }),
          text(bars, { y: (_, index) => index, x: "share", text: "text", dx: 6, textAnchor: "start" }),
          ruleX([0], { stroke: "var(--line-strong)" }),
        ],
      })}
    />
  );
}
