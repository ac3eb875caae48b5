import type { ReactNode } from "react";
import { Dialog } from "../../ui/dialog";
import type { ReliabilityRequest } from "../common/reliability/study-reliability";
import { UnitList } from "../common/reliability/unit-list";
import type { OpenedCell } from "./cell-units";
import { ReportTask } from "./report-task";

/** The observations or clips behind a cell of a confusion matrix. */
export function CellDialog(props: {
  request: ReliabilityRequest;
  opened: OpenedCell;
  onClose: () => void;
}): ReactNode {
  const { request, opened, onClose } = props;
  return (
    <Dialog title={opened.title} onClose={onClose} wide>
      <ReportTask label="Finding them" compute={(worker) => worker.readCellUnits(request, opened)}>
        {(found) => <UnitList found={found} isVideo={request.study.kind === "video"} />}
      </ReportTask>
    </Dialog>
  );
}
