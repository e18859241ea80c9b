/** @type {Record<string, string>} By preset. */
export const VEHICLE_NAMES = {
  point: 'Point',
  diff_drive: 'Differential drive',
  car: 'Car',
  trailer: 'Truck and trailer',
  firetruck: 'Fire truck',
};
