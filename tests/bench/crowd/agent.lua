-- The coroutine yields the number of ticks for which it sleeps.
local wait, random, step, strike = coroutine.yield, random, step, strike

function live()
    while true do
        for _ = 1, random(16, 79) do
            wait(1)
            step()
        end
        wait(random(16, 79))
        wait(random(4, 19))
        strike()
        wait(random(8, 39))
    end
end
