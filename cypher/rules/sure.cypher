// @sure(link)
// The confidence floor: a link below it is a guess, which no analysis follows.
(link.confidence >= 0.5)
