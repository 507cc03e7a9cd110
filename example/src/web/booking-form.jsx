export const BookingForm = ({ tool }) => (
  <form method="post" action="/bookings">
    <input type="hidden" name="tool" value={tool} />
    <label>
      Day <input type="date" name="date" />
    </label>
  </form>
);
