import { routes } from "./api/bookings.js";

console.log("Routes:", Object.keys(routes));
