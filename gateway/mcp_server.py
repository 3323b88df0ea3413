"""`jev_ask` as an MCP tool."""

import asyncio
import json

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from gateway.jev.listed import ASK_DESCRIPTION, ASK_SCHEMA, questions_from_list
from gateway.results import AskError
from gateway.session import Session

_TOOL = types.Tool(name="jev_ask", description=ASK_DESCRIPTION, input_schema=ASK_SCHEMA)


def serve_stdio(session: Session) -> None:
    async def list_tools(_context: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_TOOL])

    async def call_tool(_context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        return await asyncio.to_thread(_answer, session, params)

    async def serve() -> None:
        server = Server("jev-gateway", on_list_tools=list_tools, on_call_tool=call_tool)
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    asyncio.run(serve())


def _answer(session: Session, params: types.CallToolRequestParams) -> types.CallToolResult:
    arguments = params.arguments or {}
    try:
        if params.name != _TOOL.name:
            raise AskError(f"the only tool here is {_TOOL.name}", "invalid")
        answers = session.ask(arguments.get("state"), questions_from_list(arguments.get("questions")))
    except AskError as error:
        return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
    result = {"model": answers.model, "answers": answers.answers}
    return types.CallToolResult(content=[types.TextContent(text=json.dumps(result))], structured_content=result)
