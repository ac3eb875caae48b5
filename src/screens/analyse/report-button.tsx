import { proxy } from "comlink";
import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import { download } from "../../device/downloads";
import { Button } from "../../ui/button";
import { TaskStatus } from "../../ui/progress";
import { useTask } from "../../ui/task";
import { exportName } from "../common/exchange/export-name";
import type { PageRequest } from "./analyse.worker";
import type { Analyst } from "./analyst";
import { reportHtml } from "./report-html";

export function ReportButton({ analyst, request }: { analyst: Analyst; request: PageRequest }): ReactNode {
  const { study } = request.session;
  const write = useTask(async ({ signal, onProgress }) => {
    const sections = await analyst.run((api) => api.report(request, proxy(onProgress)), signal);
    const html = await reportHtml(study, sections, signal);
    download(new File([html], exportName(study, "report", "html"), { type: "text/html" }));
  });
  return (
    <>
      <TaskStatus task={write} label="Writing the report" />
      <Button variant="primary" isPending={write.isRunning} onPress={() => write.start()}>
        <FileText aria-hidden /> Download report
      </Button>
    </>
  );
}
