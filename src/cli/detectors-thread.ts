import { parentPort, workerData } from "node:worker_threads";
import { type Job, type Plan, runJob } from "../learn/detectors/comparison";

parentPort?.on("message", (job: Job) => parentPort?.postMessage(runJob(workerData as Plan, job)));
