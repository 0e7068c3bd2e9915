-- What a cell of a level's rock can hold.
return { ROCK = 1, SAND = 2, WATER = 3 }
