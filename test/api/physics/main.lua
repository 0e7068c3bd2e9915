function draw() end
