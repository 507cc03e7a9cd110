import { addBooking, isBooked } from "../db/bookings.js";
import { requireFields } from "./validate.js";

export const routes = {
  "POST /bookings"(body) {
    const { tool, date } = requireFields(body, ["tool", "date"]);
    if (isBooked(tool, date)) return { status: 409 };
    return { status: 201, body: addBooking(tool, date) };
  },
};
