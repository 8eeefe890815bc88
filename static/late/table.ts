import { ReportView } from "../activities/explore/table-report.ts";

Object.assign(window, { slateworkTable: ReportView });
