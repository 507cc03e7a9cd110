const bookings = [];

export function isBooked(tool, date) {
  return bookings.some((booking) => booking.tool === tool && booking.date === date);
}

export function addBooking(tool, date) {
  const booking = { id: bookings.length + 1, tool, date };
  bookings.push(booking);
  return booking;
}
