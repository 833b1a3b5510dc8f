"""Stories: lines of text, with cues that change the picture beside them. It needs no window."""

from rampfire.systems.story.player import StoryPlayer
from rampfire.systems.story.reader import check_story, load_story
from rampfire.systems.story.story import Line, Problem, Story, StoryWarning

__all__ = ["Line", "Problem", "Story", "StoryPlayer", "StoryWarning", "check_story", "load_story"]
