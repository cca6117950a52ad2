// Decides which candidates are indices, and what they say. The net is training/learning/namer.py.

import { crop, moved, withoutRepeats } from "./crops.js";
import { sigmoid } from "./nets.js";

const WORTH_A_SECOND_LOOK = 0.05;
const BEYOND_DOUBT = 0.97;
// An unclear index is looked at again from these poses, and the answers are averaged.
const GLANCES = [
  [0.02, 0, 0.1, 0.05],
  [-0.02, 0, -0.1, -0.05],
];

/**
 * Indices, each a pose with these probabilities: `score`, that it is an index; `onRight`, that it
 * is in a right-hand corner of its card; `ranks` and `suits`, by name.
 */
export function nameCandidates(namer, levels, candidates) {
  const look = (pose) => {
    const shape = [1, namer.height, namer.width, 3];
    return interpret(namer, pose, namer.run(crop(levels, pose, namer), shape).values);
  };
  const firstLooks = candidates
    .map((candidate) => look({ ...candidate, hunch: candidate.score }))
    .filter(({ score }) => score > WORTH_A_SECOND_LOOK);
  // Each look corrects the pose, so the next one sees a better crop.
  const indices = withoutRepeats(firstLooks, isSameReading).map((first) => {
    const second = look(first);
    if (clarity(second) > BEYOND_DOUBT) return second;
    return average([
      second,
      ...GLANCES.map((glance) => look({ ...second, ...moved(second, glance) })),
    ]);
  });
  return withoutRepeats(indices, (_one, _other, distance) => distance < 0.25);
}

/** The likeliest name, and its probability. */
export function likeliest(probabilities) {
  return Object.entries(probabilities).reduce((best, next) => (next[1] > best[1] ? next : best));
}

/** The probability that this is an index, and of the likeliest rank. */
export function clarity({ score, ranks }) {
  return score * likeliest(ranks)[1];
}

function isSameReading(one, other, distance) {
  return distance < 0.15 && Math.cos(one.angle - other.angle) > 0.8;
}

function interpret(namer, pose, values) {
  const [presence, side] = values;
  const correction = values.subarray(2, 6).map((part) => part / namer.correctionGain);
  const suitsAt = 6 + namer.ranks.length;
  return {
    ...moved(pose, correction),
    hunch: pose.hunch,
    // The lower the finder's score, the surer this net has to be.
    score: sigmoid(presence + 2 * Math.log(pose.hunch)),
    onRight: sigmoid(side),
    ranks: softmax(namer.ranks, values.subarray(6, suitsAt)),
    suits: softmax(namer.suits, values.subarray(suitsAt)),
  };
}

// A name may come more than once: J, B and V all mean a jack.
function softmax(names, scores) {
  const most = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - most));
  const total = odds.reduce((sum, each) => sum + each);
  const probabilities = {};
  for (const [at, name] of names.entries()) {
    probabilities[name] = (probabilities[name] ?? 0) + odds[at] / total;
  }
  return probabilities;
}

function average(looks) {
  const mean = (read) => looks.reduce((sum, look) => sum + read(look), 0) / looks.length;
  const meanOfEach = (field) =>
    Object.fromEntries(
      Object.keys(looks[0][field]).map((name) => [name, mean((look) => look[field][name])]),
    );
  return {
    ...looks[0],
    score: mean((look) => look.score),
    onRight: mean((look) => look.onRight),
    ranks: meanOfEach("ranks"),
    suits: meanOfEach("suits"),
  };
}
