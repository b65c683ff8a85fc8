"""The views under the matrix. Each is imported when it is first opened, which keeps the launch short."""

from desktop_app.classification.views.view import View


def _working() -> type[View]:
    from desktop_app.classification.views.working import MetricWorking

    return MetricWorking


def _goal() -> type[View]:
    from desktop_app.classification.views.goal import GoalView

    return GoalView


def _threshold() -> type[View]:
    from desktop_app.classification.views.threshold import ThresholdView

    return ThresholdView


def _compare() -> type[View]:
    from desktop_app.classification.views.compare import CompareView

    return CompareView


def _classes() -> type[View]:
    from desktop_app.classification.views.classes import ClassesView

    return ClassesView


def _groups() -> type[View]:
    from desktop_app.classification.views.groups import GroupsView

    return GroupsView


def _prevalence() -> type[View]:
    from desktop_app.classification.views.prevalence import PrevalenceView

    return PrevalenceView


VIEWS = {
    "Working": _working,
    "Costs and goal": _goal,
    "Threshold": _threshold,
    "Compare": _compare,
    "Classes": _classes,
    "Groups": _groups,
    "What if": _prevalence,
}
