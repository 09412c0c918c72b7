"""`kifu openapi`: prints what `openapi.yaml` should hold."""

import click


@click.command(hidden=True)
def openapi() -> None:
    """Print the OpenAPI description."""
    from service.api.description import openapi_yaml
    from service.api.routes import ENDPOINTS

    click.echo(openapi_yaml(ENDPOINTS), nl=False)
