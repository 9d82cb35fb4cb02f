/** A quiz that nobody has sat: typed answers, mathematics, one choice and several. */
export const QUIZ = String.raw`item,skills,text,key,points,A,B,C
Q1,Fractions,Write $\frac{6}{8}$ in lowest terms.,3/4,2,,,
Q2,Fractions,Which is the largest?,B,1,$\frac12$,$\frac34$,$\frac23$
Q3,Fractions,A pen costs $5 and a book $15. What share of the total is the pen?,1/4,1,,,
Q4,Algebra,Expand \(2(x+3)\).,2x+6,1,,,
Q5,Algebra,Which solve $x^2=4$?,"A, C",1,-2,0,2
Q6,Algebra,Solve <b>x - 3 = 4</b>.,7,1,,,
`;

export const RIGHT = ["3 / 4", "B", "1/4", "6 + 2x", "A, C", "x = 7"];
export const WRONG = ["0.75", "A", "1/3", "2x+3", "C", "=1+1"];

/** Students take turns at knowing both skills, one, the other and neither. */
export const answersOf = (student) =>
  RIGHT.map((right, item) => (student & (item < 3 ? 1 : 2) ? WRONG[item] : right));

export const classOf = (size) =>
  Array.from({ length: size }, (_, at) => ({ id: `pupil${at + 100}`, name: `Student ${at + 1}` }));
