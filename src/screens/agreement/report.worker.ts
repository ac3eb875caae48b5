import { expose } from "comlink";
import { readReliability } from "../common/reliability/study-reliability";
import { readCellUnits } from "./cell-units";
import { tableReport } from "./table-report";
import { teamResults } from "./team-results";

const api = { readReliability, readCellUnits, tableReport, ...teamResults };

export type ReportWorker = typeof api;

expose(api);
