import click


@click.command(hidden=True)
def openapi() -> None:
    """Print the OpenAPI description."""
    from service.api.description import openapi_yaml

    click.echo(openapi_yaml(), nl=False)
