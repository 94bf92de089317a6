/** An error that an option would settle. */
export const needsOption = (option: string, message: string, Kind = TypeError): Error =>
  Object.assign(new Kind(message), { option });
