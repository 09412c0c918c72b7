/** A description of each character and token, used on the table and in the rules. */

/** @type {Record<string, string>} */
export const CHARACTERS = {
  governor: "Calls the election to win, once you lead in ballots. If he is shot with no guard, you lose.",
  hitman:
    "Spends a bullet on the character opposite, and wins if it is an unguarded Governor. If he is arrested, you lose.",
  sheriff:
    "Spends a handcuff to arrest the character opposite as the Hitman, which wins, or the Bandit. Next to your Governor, with a handcuff, he is the guard.",
  indian: "Scouts the character opposite, which is shown.",
  storekeep: "Shuffles two or three tokens within a column of his own, or trades one for the top of the stock.",
  dancer: "Lures an opposing character from the next column, to change places with the one opposite her.",
  reporter: "Spends a camera to name the character opposite. If the name is right, it stays face up for good.",
  bandit: "Names the character opposite as the Hitman, to steal a bullet, or the Sheriff, to steal a handcuff.",
  reverend: "Stops the arrest of the character on his left, and frees your Bandit from jail there.",
  mayor: "Gives one more column of reach to the character on his right, but not to the Hitman, Dancer or Bandit.",
};

/** @type {Record<string, {name: string, use: string}>} */
export const TOKENS = {
  ballot: { name: "Ballot", use: "Anyone but the Governor may call it. You need a lead in ballots for the election." },
  bogus: { name: "Bogus ballot", use: "Nobody may call it, so it only gets in the way." },
  bullet: { name: "Bullet", use: "Only the Hitman may call it. It is one more shot." },
  handcuff: { name: "Handcuff", use: "Only the Sheriff may call it. It is one more arrest, or guards the Governor." },
  election: { name: "Election", use: "Only the Governor may call it, with a lead in ballots. It wins the game." },
};
