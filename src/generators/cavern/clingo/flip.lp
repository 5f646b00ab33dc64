% The moves of "movement: flip", for room.lp. docs/cavern-movement.md defines them.

_gravity(down; up).

% At rest, step left or right, or flip gravity. Otherwise fall one tile.
_move((X, Y, G), (X+D, Y, G)) :- rest(X, Y, G), _way(D), open(X+D, Y).
_move((X, Y, G), (X, Y, Other)) :- rest(X, Y, G), _gravity(Other), Other != G.
_move((X, Y, G), (X, Y+D, G)) :- open(X, Y), _pull(G, D), open(X, Y+D).
