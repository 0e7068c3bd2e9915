-- The effects' phrases in sound.txt.
return { JUMP = 20, SPRING = 21, LAMP = 22, OPEN = 23, FALL = 24, STOMP = 25, CRACK = 26 }
