// All prices are in euro cents.

// A pedal bike costs 50 cents to unlock, then 5 cents a minute after 20 free minutes.
const PEDAL = { unlock: 50, freeMinutes: 20, perMinute: 5 };

// An e-bike costs 100 cents to unlock, then 10 cents a minute from the start.
const ELECTRIC = { unlock: 100, freeMinutes: 0, perMinute: 10 };

// No ride costs more than 15 euros.
const RIDE_CAP = 1500;

// A ride of under 2 minutes is free, so that a faulty bike can be put back.
const GRACE_MINUTES = 2;

export function fare({ minutes, electric, reducedFare }) {
  if (minutes < GRACE_MINUTES) return 0;
  const rate = electric ? ELECTRIC : PEDAL;
  const charged = Math.max(0, Math.ceil(minutes) - rate.freeMinutes);
  const price = Math.min(rate.unlock + charged * rate.perMinute, RIDE_CAP);
  // The reduced fare is half price, on pedal bikes only.
  return reducedFare && !electric ? Math.round(price / 2) : price;
}
