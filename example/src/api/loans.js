export const LOAN_DAYS = { handTool: 14, powerTool: 7 };
