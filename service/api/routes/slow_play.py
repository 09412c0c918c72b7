"""Plans and time off."""

from uuid import UUID

from marshmallow import Schema, ValidationError, fields

from domain.table.plans import MOST_STEPS, size_fault
from kifu.forms import Flag
from service.api.endpoint import RequestContext, Routes
from service.api.fields import Moment, described, number
from service.api.signed import signed
from service.application.use_cases.plans import PlanService, PlanView
from service.application.use_cases.vacations import VacationService, VacationView

routes = Routes("Slow play")


def _within_limits(steps: list[list[object]]) -> None:
    if fault := size_fault(steps):
        raise ValidationError(fault)


class NewPlan(Schema):
    # The game's own schema validates each action, once the table is loaded.
    steps = fields.List(
        fields.List(fields.Raw()),
        load_default=list,
        validate=_within_limits,
        metadata={
            **described("For each of your next decisions, the actions to try, in order."),
            "maxItems": MOST_STEPS,
        },
    )
    forced = Flag(
        load_default=False,
        metadata=described("Also play any decision with one legal action. Others may infer that you had no choice."),
    )
    seen = number("The `n` of the view that you planned on. With it or `signed`, the request is safe to repeat.", 1)
    signed = signed('{"type": "plan", "steps": STEPS, "forced": BOOL}')


class NewVacation(Schema):
    until = Moment("When you will be back.", required=True)


@routes("PUT", "/v1/tables/<uuid:table_id>/plan", scope="play", body=NewPlan(), response=PlanView)
def set_plan(request: RequestContext, plans: PlanService, table_id: UUID) -> PlanView:
    """Plan your next moves, in place of any earlier plan.

    At each of your next decisions, the first legal action of the next step is played at once. If none is legal, the
    steps are dropped and you are asked as usual. Nobody else is shown the plan until the table is over.
    """
    return plans.set(request.bearer, str(table_id), **request.body)


@routes("GET", "/v1/tables/<uuid:table_id>/plan", scope="play", response=PlanView)
def get_plan(request: RequestContext, plans: PlanService, table_id: UUID) -> PlanView:
    """What is left of your plan."""
    return plans.get(request.bearer, str(table_id))


@routes("DELETE", "/v1/tables/<uuid:table_id>/plan", scope="play", response=PlanView)
def withdraw_plan(request: RequestContext, plans: PlanService, table_id: UUID) -> PlanView:
    """Withdraw your plan."""
    return plans.withdraw(request.bearer, str(table_id))


@routes("PUT", "/v1/me/vacation", scope="play", body=NewVacation(), response=VacationView)
def start_vacation(request: RequestContext, vacations: VacationService) -> VacationView:
    """Take time off.

    Your clock stops at every table where you have days left, and in games that start meanwhile. You can still move.
    """
    return vacations.start(request.bearer, request.body["until"])


@routes("GET", "/v1/me/vacation", scope="play", response=VacationView)
def get_vacation(request: RequestContext, vacations: VacationService) -> VacationView:
    """Until when you are away, and where your clock is stopped."""
    return vacations.get(request.bearer)


@routes("DELETE", "/v1/me/vacation", scope="play", response=VacationView)
def end_vacation(request: RequestContext, vacations: VacationService) -> VacationView:
    """Come back. Your clocks start again, and you keep the days that you did not use."""
    return vacations.end(request.bearer)
