export const dayLabel = (date) => new Date(date).toLocaleDateString(undefined, { weekday: "short", day: "numeric" });
