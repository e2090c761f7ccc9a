package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.maps.MapCatalog;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tasks, and timers and tick hooks that wait, in the simulated time of {@code eval}. A tick is 50 ms. */
class TasksTest {
    /** {@code at} prints its text after the number of the tick that is under way. */
    private static final String PRELUDE = """
            local room
            citadel.on_match_created(function(match) room = match end)
            local function at(text) print(room.tick + 1 .. " " .. text) end
            local function on_close(text) return setmetatable({}, {__close = function() print(text) end}) end
            """;

    @TempDir
    Path folder;

    @Test
    void tasksStartInOrderOnceTheirStarterHasReturnedOrWaits() throws Exception {
        assertThat(run(1, """
                        citadel.task(function(...)
                          print("first", select("#", ...), ...)
                          citadel.task(print, "third")
                          print("first waits")
                          citadel.wait(0)
                          print("first again")
                        end, 1, nil, "x", nil)
                        citadel.task(print, "second")
                        print("top level")
                        """))
                .containsExactly(
                        "top level", "first  4  1  nil  x  nil", "first waits", "second", "third", "first again");
    }

    @Test
    void aWaitEndsAtTheFirstTickAtOrAfterItsTime() throws Exception {
        assertThat(run(30, """
                        citadel.task(function()
                          for _, seconds in ipairs{0, -1, 0.05, 0.051, 1} do
                            citadel.wait(seconds)
                            at(seconds)
                          end
                          citadel.wait(1e300)
                          at("never")
                        end)
                        """)).containsExactly("1 0", "2 -1", "3 0.05", "5 0.051", "25 1");
    }

    @Test
    void aWaitWorksInsidePcallMetamethodsIteratorsAndCoroutines() throws Exception {
        assertThat(run(10, """
                        local function slow(value) citadel.wait(0) return value end
                        citadel.task(function()
                          at(select(2, pcall(slow, "pcall")))
                          at(setmetatable({}, {__index = function(_, key) return slow(key) end}).index)
                          for word in function(_, last) return not last and slow("iterator") or nil end do at(word) end
                          local next_word = coroutine.wrap(function() coroutine.yield(slow("yield")) return slow("end") end)
                          at(next_word())
                          at(next_word())
                        end)
                        """)).containsExactly("1 pcall", "2 index", "3 iterator", "4 yield", "5 end");
    }

    @Test
    void codeThatCannotWaitGetsAnErrorAndLeavesNoWaitBehind() throws Exception {
        assertThatThrownBy(() -> run(1, "citadel.wait(1)"))
                .hasMessageContainingAll("job.lua:5:", "top-level code cannot wait", "citadel.task");
        assertThat(run(5, """
                        citadel.task(function()
                          print((pcall(table.sort, {1, 2}, function() citadel.wait(0) end)))
                          print((pcall(citadel.wait)), (pcall(citadel.wait, 0 / 0)), (pcall(citadel.task, "f")))
                          citadel.wait(0.15)
                          at("woken once")
                        end)
                        """)).containsExactly("false", "false  false  false", "3 woken once");
    }

    @Test
    void aTimerOrATickHookIsSkippedWhileItsLastCallWaits() throws Exception {
        assertThat(run(12, """
                        citadel.every(0.1, function() at("begin") citadel.wait(0.25) at("end") end)
                        """)).containsExactly("2 begin", "7 end", "8 begin");
        assertThat(run(7, """
                        citadel.on_match_tick(function(match) print(match.tick) citadel.wait(0.15) end)
                        """)).containsExactly("1", "4", "7");
    }

    @Test
    void cancelEndsATaskWhereverItIsAndClosesItsVariables() throws Exception {
        assertThat(run(10, """
                        local unstarted = citadel.task(print, "never")
                        print(citadel.cancel(unstarted), citadel.cancel(unstarted))
                        local finished = citadel.task(function() end)
                        local waiting = citadel.task(function()
                          local guard <close> = on_close("closed")
                          print(pcall(citadel.wait, 0.2))
                        end)
                        citadel.after(0.1, function()
                          print(citadel.cancel(finished), citadel.cancel(waiting), citadel.cancel(waiting))
                        end)
                        """)).containsExactly("true  false", "closed", "false  true  false");
    }

    @Test
    void cancelClosesThroughCoroutinesAndWhatThatCancelsInTurn() throws Exception {
        assertThat(run(3, """
                        local outer
                        local inner = citadel.task(function()
                          local guard <close> = on_close("inner")
                          citadel.wait(0.1)
                          print("never")
                        end)
                        outer = citadel.every(0, function()
                          local guard <close> = setmetatable({}, {__close = function()
                            print(citadel.cancel(outer), citadel.cancel(inner), (pcall(citadel.wait, 0)))
                          end})
                          coroutine.wrap(function()
                            local guard <close> = on_close("coroutine")
                            citadel.wait(0.05)
                          end)()
                          print("never")
                        end)
                        citadel.after(0, coroutine.wrap(function()
                          print(citadel.cancel(outer))
                          citadel.wait(0)
                          at("goes on")
                        end))
                        """)).containsExactly("coroutine", "inner", "false  true  false", "true", "2 goes on");
    }

    @Test
    void cancelEndsTheWaitingCallOfATimer() throws Exception {
        assertThat(run(10, """
                        local function slow() citadel.wait(0.2) print("never") end
                        local once, often = citadel.after(0, slow), citadel.every(0, slow)
                        citadel.after(0.1, function() print(citadel.cancel(once), citadel.cancel(often)) end)
                        """)).containsExactly("true  true");
    }

    @Test
    void aTaskThatCancelsItselfEndsAtItsNextWaitButATimerFinishesItsCall() throws Exception {
        assertThat(run(10, """
                        local task, timer
                        task = citadel.task(function()
                          local guard <close> = on_close("closed")
                          print(citadel.cancel(task))
                          citadel.wait(0)
                          print("never")
                        end)
                        timer = citadel.every(0, function()
                          citadel.cancel(timer)
                          citadel.wait(0)
                          at("finished")
                        end)
                        """)).containsExactly("true", "closed", "2 finished");
    }

    @Test
    void timersTasksAndWaitingHooksShareOneLimit() throws Exception {
        assertThat(run(3, """
                        local ids = {}
                        for i = 1, 9999 do ids[i] = citadel.task(citadel.wait, 60) end
                        citadel.task(function()
                          print(select(2, pcall(citadel.task, print)):match("10000 timers, tasks"), (pcall(citadel.after, 1, print)))
                          citadel.wait(0)
                          citadel.cancel(ids[1])
                          citadel.wait(0)
                          citadel.task(print, "room again")
                        end)
                        """)).containsExactly("10000 timers, tasks  false", "room again");
    }

    @Test
    void evalLetsTimePassForOnRoomCreateButNotForEver() throws Exception {
        assertThat(run(0, """
                        citadel.on_room_create(function() citadel.wait(9) return {mode = "late"} end)
                        citadel.on_match_created(function(match) print(match.mode) end)
                        """)).containsExactly("late");
        assertThatThrownBy(() -> run(0, "citadel.on_room_create(function() citadel.wait(11) end)"))
                .hasMessage("on_room_create gave no answer within 10 s");
        assertThatThrownBy(() -> run(5, "citadel.task(function() citadel.wait(0) error('late') end)"))
                .hasMessageContaining("job.lua:5: late");
    }

    private List<String> run(int ticks, String script) throws Exception {
        return Scripts.run(folder, PRELUDE + script, MapCatalog.of(), null, ticks);
    }
}
