import { expose } from "comlink";
import { readReliability } from "../common/study-reliability";
import { readCellUnits } from "./cell-units";
import { tableReport } from "./table-report";

const api = { readReliability, readCellUnits, tableReport };

export type ReportWorker = typeof api;

expose(api);
