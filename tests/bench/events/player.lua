-- Each state is a function, and a tail call changes the state.
local yield = coroutine.yield
local run, drift, slide, leap, kick, restart_up_key = run, drift, slide, leap, kick, restart_up_key
local TICK <const>, JUMP <const>, LAND <const> = 0, 1, 2
local ground, jump, wall

local function collide(input)
    if input == LAND then return ground() end
    return wall()
end

function ground()
    restart_up_key()
    local input = yield()
    while input == TICK do run(); input = yield() end
    if input == JUMP then return jump() end
    return collide(input)
end

function jump()
    leap()
    local has_second_jump = true
    while true do
        local input = yield()
        if input == TICK then
            drift()
        elseif input ~= JUMP then
            return collide(input)
        elseif has_second_jump then
            has_second_jump = false
            leap()
        end
    end
end

function wall()
    local input = yield()
    while input == TICK do slide(); input = yield() end
    if input == JUMP then kick(); return jump() end
    return collide(input)
end

live = ground
